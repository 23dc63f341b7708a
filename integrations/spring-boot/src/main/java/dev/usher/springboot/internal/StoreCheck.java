package dev.usher.springboot.internal;

import dev.usher.UsherException;
import dev.usher.store.Store;
import java.util.Map;

/** Whether the store answers and its keyset opens it. A browser is not started to find out. */
record StoreCheck(String status, Map<String, String> details) {
  static StoreCheck of(Store store) {
    try {
      store.checkReady();
      return new StoreCheck("UP", Map.of("store", store.toString()));
    } catch (UsherException e) {
      return new StoreCheck(
          "DOWN", Map.of("store", store.toString(), "error", e.code().toString()));
    }
  }
}
