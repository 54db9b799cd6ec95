! Two ranks swap three integers and then one, in a duplicate of the world, through the module mpi.
program swap
  use mpi
  implicit none
  integer :: rank, error, out(3)
  integer, asynchronous :: in(5)
  integer :: comm, requests(1), status(MPI_STATUS_SIZE)

  call MPI_Init(error)
  call MPI_Comm_dup(MPI_COMM_WORLD, comm, error)
  call MPI_Comm_rank(comm, rank, error)
  out = 10 + rank
  call MPI_Irecv(in, 5, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, requests(1), error)
  call MPI_Send(out, 3, MPI_INTEGER, 1 - rank, 7, comm, error)
  call MPI_Wait(requests(1), status, error)
  call MPI_Irecv(in, 5, MPI_INTEGER, 1 - rank, 8, comm, requests(1), error)
  call MPI_Send(out, 1, MPI_INTEGER, 1 - rank, 8, comm, error)
  call MPI_Waitall(1, requests, MPI_STATUSES_IGNORE, error)
  call MPI_Barrier(comm, error)
  if (rank == 0) print '(i0, 1x, i0)', in(1), status(MPI_TAG)
  call MPI_Finalize(error)
end program
