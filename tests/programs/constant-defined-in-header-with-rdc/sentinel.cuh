__constant__ int sentinel[2] = {-1, -2}; // expect: error duplicate-device-definition
