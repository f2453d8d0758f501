// build: nvcc -std=c++17
// about: A template's launch finds a later kernel through its argument, and that kernel is checked.
namespace post {
template <class Item> void send(Item item) { frank<<<1, 1>>>(item), weigh<<<1, 1>>>(item); }
struct Letter { int *fee; };
int tariff();
template <class Item> __global__ void frank(Item item) { *item.fee = tariff(); } // expect: error host-call-in-device-code
__global__ void weigh(Letter letter) { *letter.fee = 1; }
}
void start(int *fee) { post::send(post::Letter{fee}); }
