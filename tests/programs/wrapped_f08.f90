! Two ranks swap three integers and then one, in a duplicate of the world, through mpi_f08.
program swap
  use mpi_f08
  implicit none
  integer :: rank, out(3)
  integer, asynchronous :: in(5)
  type(MPI_Comm) :: comm
  type(MPI_Request) :: requests(1)
  type(MPI_Status) :: status

  call MPI_Init()
  call MPI_Comm_dup(MPI_COMM_WORLD, comm)
  call MPI_Comm_rank(comm, rank)
  out = 10 + rank
  call MPI_Irecv(in, 5, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, requests(1))
  call MPI_Send(out, 3, MPI_INTEGER, 1 - rank, 7, comm)
  call MPI_Wait(requests(1), status)
  call MPI_Irecv(in, 5, MPI_INTEGER, 1 - rank, 8, comm, requests(1))
  call MPI_Send(out, 1, MPI_INTEGER, 1 - rank, 8, comm)
  call MPI_Waitall(1, requests, MPI_STATUSES_IGNORE)
  call MPI_Barrier(comm)
  if (rank == 0) print '(i0, 1x, i0)', in(1), status%MPI_TAG
  call MPI_Finalize()
end program
