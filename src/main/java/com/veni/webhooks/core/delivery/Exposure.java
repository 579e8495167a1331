package com.veni.webhooks.core.delivery;

/** Whether the receiver may have a delivery's request already. The codes are stored. */
public enum Exposure {
    NEVER(0),
    BEFORE_RESEND(1),
    IN_THIS_RUN(2);

    public final int code;

    Exposure(int code) {
        this.code = code;
    }

    public static Exposure of(int code) {
        return values()[code];
    }
}
