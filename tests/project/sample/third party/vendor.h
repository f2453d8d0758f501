constexpr int vendor_bias = 1;
