// C++ streams, small and large.
#include <fstream>
#include <string>
#include <vector>

static std::ofstream left_open("global");

int main()
{
    std::vector<char> block(100000, 'x');
    {
        std::ofstream out("stream");
        for (int i = 0; i < 3000; i++) {
            out << i << " a line of text\n";
        }
        out.write(block.data(), static_cast<std::streamsize>(block.size())) << std::endl;
    }
    std::ifstream in("stream");
    for (std::string line; std::getline(in, line);) {
        left_open << line.size();
    }
    return 0;
}
