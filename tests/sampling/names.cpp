#include "spin.h"

#include <ticktree/ticktree.h>

#include <string>

namespace ocean
{
template <typename Number> struct Grid {
    static SPINNER(smooth)
};
} // namespace ocean

int main(int argc, char **argv)
{
    ticktree_start("run");
    ocean::Grid<float>::smooth(80);
    return ticktree_stop(std::string(argc > 1 ? argv[1] : "run").c_str());
}
