! Queries, as the external functions that GPTL's users link against.

integer function gptlstamp(wall, usr, sys)
  use ticktree_gptl_c_calls, only: c_stamp
  implicit none
  double precision, intent(inout) :: wall, usr, sys
  gptlstamp = c_stamp(wall, usr, sys)
end function

integer function gptlquery(name, t, count, onflg, wallclock, usr, sys, papicounters_out, maxcounters)
  use ticktree_gptl_c_calls, only: c_query, c_string
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: t, maxcounters
  integer, intent(inout) :: count, onflg
  double precision, intent(inout) :: wallclock, usr, sys
  integer(selected_int_kind(18)), intent(inout) :: papicounters_out
  gptlquery = c_query(c_string(name), t, count, onflg, wallclock, usr, sys, papicounters_out, maxcounters)
end function

integer function gptlget_wallclock(name, t, value)
  use ticktree_gptl_c_calls, only: c_get_wallclock, c_string
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: t
  double precision, intent(inout) :: value
  gptlget_wallclock = c_get_wallclock(c_string(name), t, value)
end function

integer function gptlget_eventvalue(timername, eventname, t, value)
  use ticktree_gptl_c_calls, only: c_get_eventvalue, c_string
  implicit none
  character(*), intent(in) :: timername, eventname
  integer, intent(in) :: t
  double precision, intent(inout) :: value
  gptlget_eventvalue = c_get_eventvalue(c_string(timername), c_string(eventname), t, value)
end function

integer function gptlget_nregions(t, nregions)
  use ticktree_gptl_c_calls, only: c_get_nregions
  implicit none
  integer, intent(in) :: t
  integer, intent(inout) :: nregions
  gptlget_nregions = c_get_nregions(t, nregions)
end function

integer function gptlget_regionname(t, region, name)
  use ticktree_gptl_c_calls, only: c_get_regionname, pad_with_blanks
  implicit none
  integer, intent(in) :: t, region
  character(*), intent(inout) :: name
  gptlget_regionname = c_get_regionname(t, region, name, len(name))
  if (gptlget_regionname == 0) call pad_with_blanks(name)
end function

integer function gptlprint_memusage(str)
  use ticktree_gptl_c_calls, only: c_print_memusage, c_string
  implicit none
  character(*), intent(in) :: str
  gptlprint_memusage = c_print_memusage(c_string(str))
end function
