// What C++ adds to forms.c: names to demangle, and task data with constructors.
#include "openmp/stage.h"

#include <atomic>
#include <string>

namespace ocean
{

std::atomic<int> alive;

struct tracer {
    std::string name = "a name that is too long to be kept in the string itself";
    tracer()
    {
        alive++;
    }
    tracer(const tracer &other) : name(other.name)
    {
        alive++;
    }
    ~tracer()
    {
        alive--;
    }
};

void even_copied_objects()
{
    {
        tracer salt;
        std::string name = salt.name;
#pragma omp parallel
#pragma omp single
        {
#pragma omp task firstprivate(salt) shared(name)
            expect(salt.name == name, "a task's copy");
#pragma omp taskloop firstprivate(salt) shared(name) num_tasks(2)
            for (int i = 0; i < 2; i++) {
                expect(salt.name == name, "a loop's copy");
                work_evenly();
            }
        }
    }
    expect(alive == 0, "every copy to be destroyed");
}

} // namespace ocean

int main()
{
    play("even_copied_objects", ocean::even_copied_objects);
}
