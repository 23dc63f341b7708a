package dev.usher.session.internal.lifecycle;

import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.DialogPolicy;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.session.internal.protocol.AdjustedCalls;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.RequestHandle;
import dev.usher.session.internal.record.TypedSecrets;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateSecrets;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an unused context a session's: its redaction, limits, logs, dialogs and state. */
final class ContextSetup {
  private static final Logger LOG = LoggerFactory.getLogger(ContextSetup.class);

  private final ManagedSession session;
  private final SessionContext context;

  private ContextSetup(ManagedSession session, SessionContext context) {
    this.session = session;
    this.context = context;
  }

  static void prepare(ManagedSession session, SessionContext context, BrowserState state) {
    ContextSetup setup = new ContextSetup(session, context);
    setup.conceal(state);
    setup.limit();
    setup.record();
    if (session.shared().parks()) {
      session.parking().watch(context);
    }
    for (Cookie refused : context.inject(state)) {
      LOG.warn("Session {} starts without {}: the browser refused it.", session.id(), refused);
    }
  }

  private void conceal(BrowserState state) {
    Redactor redactor = session.redactor();
    Device device = context.device();
    StateSecrets.addTo(redactor, state);
    context.network().addSecretsTo(redactor);
    device.headers().forEach(redactor::learn);
    Consumer<CompletableFuture<Boolean>> onTyping =
        secretField -> session.keeper().ifPresent(keeper -> keeper.doubtUserIf(secretField));
    Runnable beforeActing = () -> session.keeper().ifPresent(LoginKeeper::beforeActing);
    TypedSecrets typed =
        new TypedSecrets(redactor, session::beforeEachCall, beforeActing, onTyping);
    context
        .link()
        .observe(new AdjustedCalls(typed, session.trace()::makeWay, context.headers()::of));
  }

  private void limit() {
    SessionSettings options = session.options();
    context.playwright().setDefaultTimeout((double) options.timeout().toMillis());
    if (options.allowedOrigins() != null) {
      Set<Origin> allowed = new HashSet<>(options.allowedOrigins());
      session.account().ifPresent(account -> allowed.addAll(account.env().origins()));
      context.link().allowDocuments(url -> Origin.parse(url).filter(allowed::contains).isPresent());
    }
  }

  private void record() {
    BrowserHandle control = context.control();
    session.logs().follow(control);
    control.answerDialogs(this::answer);
    if (session.options().logSize() > 0 || session.shared().ahead().isInUse()) {
      control.onRequest(this::noteRequest);
      control.onResponse((request, status) -> noteRequest(request));
    }
  }

  /** A page that only loads may POST too, and has changed nothing. */
  private void noteRequest(RequestHandle request) {
    if (session.isOpen() && session.keeper().map(LoginKeeper::hasActed).orElse(true)) {
      session.shared().ahead().noteRequest(request.method(), request.url());
    }
  }

  private void answer(DialogHandle dialog) {
    if (session.options().dialogs() == DialogPolicy.ACCEPT
        || dialog.type().equals("beforeunload")) {
      session.logs().dialogAnswered(dialog, "accepted");
      Futures.ignore(dialog.accept(dialog.defaultValue()));
    } else {
      session.logs().dialogAnswered(dialog, "dismissed");
      Futures.ignore(dialog.dismiss());
    }
  }
}
