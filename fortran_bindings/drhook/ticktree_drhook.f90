! What the module yomhook gives. A call's file and size are accepted, and not used.
module ticktree_drhook
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_int64_t, c_size_t
  implicit none
  private
  public :: jphook, lhook, dr_hook, dr_hook_init, dr_hook_end

  integer, parameter :: jphook = c_double
  logical :: lhook = .true.

  interface dr_hook
    module procedure hook, hook_in_file, hook_of_team, hook_of_team_in_file, hook_with_long_integers
  end interface dr_hook

  interface
    subroutine tt_drhook(name, length, action, handle) bind(c)
      import :: c_char, c_double, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
      integer(c_int), value :: action
      real(c_double), intent(inout) :: handle
    end subroutine tt_drhook
  end interface

contains

  subroutine hook(cdname, kswitch, pkey, ksizeinfo)
    character(len=*), intent(in) :: cdname
    integer(c_int), intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey
    integer(c_int), intent(in), optional :: ksizeinfo

    if (present(ksizeinfo)) continue
    if (lhook) call tt_drhook(cdname, len(cdname, c_size_t), kswitch, pkey)
  end subroutine hook

  subroutine hook_in_file(cdname, kswitch, pkey, cdfile, ksizeinfo)
    character(len=*), intent(in) :: cdname, cdfile
    integer(c_int), intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey
    integer(c_int), intent(in), optional :: ksizeinfo

    if (present(ksizeinfo) .or. len(cdfile) > 0) continue
    if (lhook) call tt_drhook(cdname, len(cdname, c_size_t), kswitch, pkey)
  end subroutine hook_in_file

  ! With a handle for each thread. Workers are under the calling thread's region anyway.
  subroutine hook_of_team(cdname, kswitch, pkey, ksizeinfo)
    character(len=*), intent(in) :: cdname
    integer(c_int), intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey(:)
    integer(c_int), intent(in), optional :: ksizeinfo

    if (present(ksizeinfo)) continue
    if (lhook .and. size(pkey) > 0) call tt_drhook(cdname, len(cdname, c_size_t), kswitch, pkey(1))
  end subroutine hook_of_team

  subroutine hook_of_team_in_file(cdname, kswitch, pkey, cdfile, ksizeinfo)
    character(len=*), intent(in) :: cdname, cdfile
    integer(c_int), intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey(:)
    integer(c_int), intent(in), optional :: ksizeinfo

    if (present(ksizeinfo) .or. len(cdfile) > 0) continue
    if (lhook .and. size(pkey) > 0) call tt_drhook(cdname, len(cdname, c_size_t), kswitch, pkey(1))
  end subroutine hook_of_team_in_file

  ! For models whose default integers have 8 bytes.
  subroutine hook_with_long_integers(cdname, kswitch, pkey, ksizeinfo)
    character(len=*), intent(in) :: cdname
    integer(c_int64_t), intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey
    integer(c_int64_t), intent(in), optional :: ksizeinfo

    if (present(ksizeinfo)) continue
    if (lhook) call tt_drhook(cdname, len(cdname, c_size_t), int(kswitch, c_int), pkey)
  end subroutine hook_with_long_integers

  ! ticktree starts at the first hook, and writes its results at the end of the run.
  subroutine dr_hook_init()
  end subroutine dr_hook_init

  subroutine dr_hook_end()
  end subroutine dr_hook_end

end module ticktree_drhook
