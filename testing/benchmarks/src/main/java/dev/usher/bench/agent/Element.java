package dev.usher.bench.agent;

/**
 * An element as a reader of results would pick it out.
 *
 * @param role a pattern of the roles that the tools give it, or empty for plain text
 * @param label the start of its name, or of the name of the element before it if it has none
 */
record Element(String role, String label, boolean follows) {
  private static final String FIELD = "textbox|searchbox";

  boolean isField() {
    return role.equals(FIELD);
  }

  static Element button(String label) {
    return new Element("button", label, false);
  }

  static Element link(String label) {
    return new Element("link", label, false);
  }

  static Element field(String label) {
    return new Element(FIELD, label, false);
  }

  static Element checkbox(String label) {
    return new Element("checkbox", label, false);
  }

  static Element menu(String label) {
    return new Element("menu|combobox", label, false);
  }

  static Element item(String label) {
    return new Element("menuitem|option|link", label, false);
  }

  static Element text(String label) {
    return new Element("", label, false);
  }

  static Element firstAfter(String label, String role) {
    return new Element(role, label, true);
  }
}
