package dev.usher.tools.internal.page;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.session.DialogPolicy;
import dev.usher.session.internal.assist.PageAssist;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers the dialogs that open during an action, or leaves one open for the model. A prompt is
 * left open until the model has said how to answer them, and a confirm only if it asked for that.
 */
public final class DialogAnswers {
  /** Ends an action whose page can do nothing more until its dialog is answered. */
  public static final class LeftOpen extends RuntimeException {
    private static final long serialVersionUID = 1;

    private LeftOpen() {
      super("A dialog is open", null, false, false);
    }
  }

  private @Nullable Dialog open;
  private @Nullable String promptText;
  private boolean holdConfirms;
  private boolean holdPrompts = true;

  /** Leaves later confirms and prompts open. */
  public void hold() {
    holdConfirms = true;
    holdPrompts = true;
  }

  /** Leaves no later dialog open. An accepted prompt gets this text, or else its default. */
  public void answerByPolicy(@Nullable String text) {
    holdConfirms = false;
    holdPrompts = false;
    promptText = text;
  }

  /** Takes the dialogs of one action. One that is left open throws {@link LeftOpen} out of it. */
  public Registration during(BrowserContext context, PageAssist assist, DialogPolicy policy) {
    Consumer<Dialog> listener =
        dialog -> {
          boolean accept = policy == DialogPolicy.ACCEPT;
          if (dialog.type().equals("confirm")
              ? holdConfirms
              : dialog.type().equals("prompt") && holdPrompts && (holdConfirms || !accept)) {
            open = dialog;
            assist.logAnswer(dialog, "open");
            throw new LeftOpen();
          }
          answer(dialog, assist, accept || dialog.type().equals("beforeunload"), promptText);
        };
    context.onDialog(listener);
    return () -> context.offDialog(listener);
  }

  public boolean isOpen() {
    return open != null;
  }

  /** Answers the open dialog. False if there is none, or a person or a navigation has closed it. */
  public boolean answerOpen(PageAssist assist, boolean accept, @Nullable String text) {
    Dialog dialog = open;
    open = null;
    return dialog != null && answer(dialog, assist, accept, text);
  }

  private static boolean answer(
      Dialog dialog, PageAssist assist, boolean accept, @Nullable String text) {
    try {
      assist.logAnswer(dialog, accept ? "accepted" : "dismissed");
      if (accept) {
        dialog.accept(text == null ? dialog.defaultValue() : text);
      } else {
        dialog.dismiss();
      }
      return true;
    } catch (PlaywrightException answeredElsewhere) {
      return false;
    } catch (UsherException e) {
      if (e.code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
      return false;
    }
  }
}
