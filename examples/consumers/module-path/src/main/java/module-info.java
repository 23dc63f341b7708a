module shop.orders {
  requires dev.usher.adapters;
  requires dev.usher.session;
}
