package org.ferrocl;

/** What the natives throw. It is checked so that no call can forget to put it in its facade's terms. */
final class DriverException extends Exception {
    private static final long serialVersionUID = 1;

    final int status;
    final String function;

    /** Called from native code, with a reason if the call was refused before it reached the driver. */
    DriverException(int status, String function, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.function = function;
    }

    /** The facade's exception. {@code details} gives the call's values, and the rule that they broke if known. */
    RuntimeException in(Dialect dialect, String details) {
        String reason = getMessage();
        return Status.error(dialect, status, function, reason == null ? details : reason + " (" + details + ")");
    }
}
