package com.veni.webhooks.egress;

import com.veni.webhooks.core.AddressClass;
import com.veni.webhooks.core.AddressRange;
import com.veni.webhooks.core.AttemptError;
import java.net.InetAddress;
import java.util.List;

/** Decides which addresses may be dialled. */
interface Guard {
    /** For addresses in the operator's own settings. */
    Guard OPEN = address -> true;

    boolean allows(InetAddress address);

    static Guard publicOr(List<String> allowedRanges) {
        List<AddressRange> exempt =
                allowedRanges.stream().map(AddressRange::parse).toList();
        return address -> exempt.stream().anyMatch(range -> range.contains(address))
                || AddressClass.of(address) == AddressClass.PUBLIC;
    }

    /** One blocked address blocks the name. The failure gives only its class, which tells nothing of our network. */
    default void check(List<InetAddress> addresses) {
        for (InetAddress address : addresses) {
            if (!allows(address)) {
                throw new Failure(
                        AttemptError.BLOCKED_ADDRESS, AddressClass.of(address).label());
            }
        }
    }
}
