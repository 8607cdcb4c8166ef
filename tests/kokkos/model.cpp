// A program on the real Kokkos, which knows nothing of ticktree.
#include <Kokkos_Core.hpp>

namespace sea
{
struct Fill {
    Kokkos::View<double *> field;
    KOKKOS_FUNCTION void operator()(int i) const
    {
        field(i) = i;
    }
};
} // namespace sea

int main(int argc, char **argv)
{
    const int size = 1000;
    Kokkos::ScopeGuard kokkos(argc, argv);
    Kokkos::View<double *> now("now", size);
    Kokkos::View<double *> before("before", size);
    double sum = 0;
    for (int step = 0; step < 3; step++) {
        Kokkos::Profiling::pushRegion("step");
        Kokkos::parallel_for(size, sea::Fill{now});
        Kokkos::parallel_reduce(
            "sum", size, KOKKOS_LAMBDA(int i, double &part) { part += now(i); }, sum);
        Kokkos::parallel_scan(
            "step", size, KOKKOS_LAMBDA(int i, double &part, bool) { part += now(i); });
        Kokkos::deep_copy(before, now);
        Kokkos::fence();
        Kokkos::Profiling::popRegion();
    }
    return sum > 0 ? 0 : 1;
}
