package dev.usher.share.internal.channel;

/** What a relay carries: an id to acknowledge and deduplicate by, and text that it cannot use. */
public record Parcel(String id, String body) {}
