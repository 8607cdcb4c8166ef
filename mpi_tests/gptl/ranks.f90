program ranks
  use gptl
  use mpi
  implicit none
  character(40) :: path = 'named'
  integer :: error

  call MPI_Init(error)
  if (gptlinitialize() /= 0) error stop 'initialize'
  if (gptlbarrier(fcomm=MPI_COMM_WORLD, name='meet  ') /= 0) error stop 'barrier'
  if (gptlpr_summary(fcomm=MPI_COMM_WORLD) /= 0) error stop 'pr_summary'
  if (gptlpr_summary_file(fcomm=MPI_COMM_WORLD, name=path) /= 0) error stop 'pr_summary_file'
  call MPI_Finalize(error)
end program
