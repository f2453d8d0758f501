int on_host() { return 1; }
