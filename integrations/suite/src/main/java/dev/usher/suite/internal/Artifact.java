package dev.usher.suite.internal;

/** The two kinds of browser, of which a project may have only one. */
enum Artifact {
  PLAYWRIGHT("dev.usher.session.SessionManager", "A Playwright page", "usher-playwright-adapter"),
  SELENIUM("dev.usher.selenium.SeleniumLogins", "A WebDriver", "usher-selenium");

  private final String type;
  private final String what;
  private final String id;

  Artifact(String type, String what, String id) {
    this.type = type;
    this.what = what;
    this.id = id;
  }

  void require() {
    try {
      Class.forName(type, false, Artifact.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw SuiteSettings.invalid(
          "%s needs dev.usher:%s. Add it to the test dependencies.".formatted(what, id));
    }
  }
}
