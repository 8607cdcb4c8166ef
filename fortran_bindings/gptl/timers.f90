! Starts and stops, as the external functions that GPTL's users link against.

integer function gptlstart(name)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_start
  implicit none
  character(*), intent(in) :: name
  gptlstart = c_start(name, len(name, c_size_t))
end function

integer function gptlstop(name)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_stop
  implicit none
  character(*), intent(in) :: name
  gptlstop = c_stop(name, len(name, c_size_t))
end function

integer function gptlbarrier(fcomm, name)
  use ticktree_gptl_c_calls, only: c_barrier, c_string
  implicit none
  integer, intent(in) :: fcomm
  character(*), intent(in) :: name
  gptlbarrier = c_barrier(fcomm, c_string(name))
end function
