// A state for the length of a scope.
#include "mpe.h"

class Scope {
public:
    explicit Scope(const char *name)
    {
        int start;
        MPE_Log_get_state_eventIDs(&start, &end);
        MPE_Describe_state(start, end, name, "red");
        MPE_Log_bare_event(start);
    }
    ~Scope() { MPE_Log_bare_event(end); }

private:
    int end;
};

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    {
        Scope scope("scope");
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
