Feature: Settings

  Scenario Outline: A user sees their own settings
    When <user> opens the settings
    Then the user name is "<user>"

    Examples:
      | user  |
      | alice |
      | bob   |
