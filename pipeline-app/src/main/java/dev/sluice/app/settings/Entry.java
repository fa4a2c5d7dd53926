package dev.sluice.app.settings;

/**
 * A name and a value as a user gave them, before either is checked.
 *
 * @param place the file and line, variable or flag, for error messages
 */
record Entry(String name, String text, String place) {
    @Override
    public String toString() {
        return place;
    }
}
