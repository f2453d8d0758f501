// build: nvcc -std=c++17 -rdc=true
// about: A host function may declare an extern managed variable.
int count() { extern __managed__ int calls; return calls; }
