// The database builds this file as plain C++.
int main() { return 0; }
