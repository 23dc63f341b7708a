/**
 * Not API. The owner's page, which {@code OwnerPage} puts together. {@code OwnerRoutes} takes the
 * page's calls, has {@code OwnerSignIns} check each, and passes it to {@code OwnerActions}. {@code
 * OwnerPagePresence} tells the store's other processes where the page is.
 */
@NullMarked
package dev.usher.gateway.internal.owner;

import org.jspecify.annotations.NullMarked;
