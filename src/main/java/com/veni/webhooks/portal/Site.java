package com.veni.webhooks.portal;

/** The two sites, each with a sign-in of its own. */
public enum Site {
    PORTAL("/portal", "/portal/signed-out"),
    CONSOLE("/console", "/console/sign-in");

    final String path;

    /** Where someone who is not signed in is sent. */
    final String door;

    Site(String path, String door) {
        this.path = path;
        this.door = door;
    }
}
