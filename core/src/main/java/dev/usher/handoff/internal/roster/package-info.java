/**
 * What the processes on one store know of each other's sessions and desktops. Each node keeps its
 * {@code RosterEntry}s in the {@code RosterTable}, and answers the {@code NodeRequest}s that {@code
 * NodeRequestTable} carries to it. {@code OwnerControls} is the other end: it reads the rosters and
 * sends the requests. {@code OwnerPageTable} says where the owner's page is served.
 */
@NullMarked
package dev.usher.handoff.internal.roster;

import org.jspecify.annotations.NullMarked;
