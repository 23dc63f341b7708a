/**
 * How a gateway lets a viewer in. It offers a link's token to its {@code LinkAdmitters}, one for
 * each client, and gets an {@code Admission}: a {@code ViewerSeat} to act through, or a {@code
 * ViewerRefusal}. The {@code Viewer} is then told each {@code LeaseStatus}.
 */
@NullMarked
package dev.usher.handoff.internal.admission;

import org.jspecify.annotations.NullMarked;
