package dev.usher.gateway.internal.takeover;

import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.handoff.internal.view.Input;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notes what the socket asks of it. */
final class NotingSeat implements ViewerSeat {
  final List<Object> asked = new CopyOnWriteArrayList<>();

  @Override
  public void takeOver() {
    asked.add("takeOver");
  }

  @Override
  public void handBack() {
    asked.add("handBack");
  }

  @Override
  public void handBackWithLogin() {
    asked.add("handBackWithLogin");
  }

  @Override
  public void decline() {
    asked.add("decline");
  }

  @Override
  public void send(Input input) {
    asked.add(input);
  }

  @Override
  public boolean holds() {
    return true;
  }

  @Override
  public void leave() {
    asked.add("leave");
  }
}
