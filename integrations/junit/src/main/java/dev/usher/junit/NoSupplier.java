package dev.usher.junit;

import dev.usher.token.FrontendAdapter;
import java.util.function.Supplier;

/** The value of a {@link UseAdapter} that names no supplier. */
interface NoSupplier extends Supplier<FrontendAdapter> {}
