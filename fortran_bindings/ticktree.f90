!> ticktree: times named regions of MPI+OpenMP programs.
!>
!>     use ticktree
!>     call ticktree_start("physics")
!>     ...
!>     call ticktree_stop("physics")
!>
!> Each subroutine does what the C function of its name does (see ticktree.h), and never ends the program.
!> Its optional last argument `status` gets TICKTREE_OK or an error code. Strings lose their trailing blanks.
!> Unless its comment says otherwise, a call is thread-safe and not collective.
module ticktree
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_f_pointer, c_int, c_int64_t, c_null_char, &
                                         c_ptr, c_size_t
  use ticktree_c_calls
  implicit none
  private

  public :: ticktree_start, ticktree_stop, ticktree_add, ticktree_step
  public :: ticktree_handle, ticktree_register, ticktree_start_handle, ticktree_stop_handle
  public :: ticktree_query, ticktree_reset, ticktree_disable, ticktree_enable, ticktree_set_option
  public :: ticktree_label, ticktree_init_mpi, ticktree_finalize, ticktree_status_text, ticktree_version

  integer, parameter, public :: TICKTREE_OK = 0
  integer, parameter, public :: TICKTREE_ERROR_ARGUMENT = 1   !< a blank name, a bad handle, option or value
  integer, parameter, public :: TICKTREE_ERROR_UNBALANCED = 2 !< a stop of a region not open on this thread
  integer, parameter, public :: TICKTREE_ERROR_LIMIT = 3      !< past one of the limits below
  integer, parameter, public :: TICKTREE_ERROR_MEMORY = 4     !< out of memory; what was recorded is kept
  integer, parameter, public :: TICKTREE_ERROR_NOT_FOUND = 5  !< a query for a region that was never started
  integer, parameter, public :: TICKTREE_ERROR_STATE = 6      !< not possible now, or on this thread
  integer, parameter, public :: TICKTREE_ERROR_OUTPUT = 7     !< a file could not be written
  integer, parameter, public :: TICKTREE_ERROR_MPI = 8        !< an MPI call failed, or a rank was missing

  integer, parameter, public :: TICKTREE_MAX_NAME = 16384    !< bytes in a name
  integer, parameter, public :: TICKTREE_MAX_DEPTH = 16384   !< different regions open at once on a thread
  integer, parameter, public :: TICKTREE_MAX_PATHS = 2000000 !< call paths on a thread

  !> Stands for a name, on every thread, once ticktree_register has set it.
  type :: ticktree_handle
    private
    integer(c_int) :: number = 0
  end type

  ! As the MPI standard defines it. Two BIND(C) types with the same name and components are one type, so this
  ! takes mpi_f08's communicators without needing that module, which not every compiler can read.
  type, bind(C) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  !> Numbers the ranks as `comm`, an integer or a type(MPI_Comm), does, and reduces the summary over it.
  !> Collective over `comm`; not thread-safe. Gives TICKTREE_ERROR_STATE if ticktree was built without MPI.
  interface ticktree_init_mpi
    module procedure init_mpi_with_integer, init_mpi_with_type
  end interface

contains

  ! Starts and stops test `status` before the call, not after it, so that without one they compile to a jump.

  !> Opens a region under the calling thread's innermost open one.
  subroutine ticktree_start(name, status)
    character(len=*), intent(in) :: name
    integer, intent(out), optional :: status
    integer :: ignored

    if (present(status)) then
      status = c_start(name, len(name, c_size_t))
    else
      ignored = c_start(name, len(name, c_size_t))
    end if
  end subroutine

  !> Closes the calling thread's innermost open region of that name.
  subroutine ticktree_stop(name, status)
    character(len=*), intent(in) :: name
    integer, intent(out), optional :: status
    integer :: ignored

    if (present(status)) then
      status = c_stop(name, len(name, c_size_t))
    else
      ignored = c_stop(name, len(name, c_size_t))
    end if
  end subroutine

  !> Gives the handle of a name; on failure, one that every call refuses.
  subroutine ticktree_register(name, handle, status)
    character(len=*), intent(in) :: name
    type(ticktree_handle), intent(out) :: handle
    integer, intent(out), optional :: status

    call report(c_register(trim(name)//c_null_char, handle%number), status)
  end subroutine

  !> As ticktree_start. Calls by name and by handle mix freely.
  subroutine ticktree_start_handle(handle, status)
    type(ticktree_handle), intent(in) :: handle
    integer, intent(out), optional :: status
    integer :: ignored

    if (present(status)) then
      status = c_start_handle(handle%number)
    else
      ignored = c_start_handle(handle%number)
    end if
  end subroutine

  !> As ticktree_stop.
  subroutine ticktree_stop_handle(handle, status)
    type(ticktree_handle), intent(in) :: handle
    integer, intent(out), optional :: status
    integer :: ignored

    if (present(status)) then
      status = c_stop_handle(handle%number)
    else
      ignored = c_stop_handle(handle%number)
    end if
  end subroutine

  !> Records one call, measured elsewhere, under the innermost open region.
  subroutine ticktree_add(name, seconds, status)
    character(len=*), intent(in) :: name
    real(c_double), intent(in) :: seconds
    integer, intent(out), optional :: status

    call report(c_add(trim(name)//c_null_char, seconds), status)
  end subroutine

  !> Ends one time step. One thread counts steps; any other gets TICKTREE_ERROR_STATE.
  subroutine ticktree_step(status)
    integer, intent(out), optional :: status

    call report(c_step(), status)
  end subroutine

  !> Gives a name's finished calls on this rank: their number on all threads, and their time on the slowest.
  !> Both are 0 on failure.
  subroutine ticktree_query(name, calls, seconds, status)
    character(len=*), intent(in) :: name
    integer(c_int64_t), intent(out), optional :: calls
    real(c_double), intent(out), optional :: seconds
    integer, intent(out), optional :: status
    integer(c_int64_t) :: found_calls
    real(c_double) :: found_seconds

    call report(c_query(trim(name)//c_null_char, found_calls, found_seconds), status)
    if (present(calls)) calls = found_calls
    if (present(seconds)) seconds = found_seconds
  end subroutine

  !> Forgets what this rank has recorded. Not thread-safe: no other thread may be inside a ticktree call.
  subroutine ticktree_reset(status)
    integer, intent(out), optional :: status

    call report(c_reset(), status)
  end subroutine

  !> Until ticktree_enable, regions that any thread starts are not recorded.
  subroutine ticktree_disable(status)
    integer, intent(out), optional :: status

    call report(c_disable(), status)
  end subroutine

  subroutine ticktree_enable(status)
    integer, intent(out), optional :: status

    call report(c_enable(), status)
  end subroutine

  !> Sets an option as its environment variable does: ("cpu", "on") is TICKTREE_CPU=on.
  subroutine ticktree_set_option(name, value, status)
    character(len=*), intent(in) :: name, value
    integer, intent(out), optional :: status

    call report(c_set_option(trim(name)//c_null_char, trim(value)//c_null_char), status)
  end subroutine

  !> Adds a label to the run's description, or changes it: ("grid", "360x180").
  subroutine ticktree_label(key, value, status)
    character(len=*), intent(in) :: key, value
    integer, intent(out), optional :: status

    call report(c_label(trim(key)//c_null_char, trim(value)//c_null_char), status)
  end subroutine

  subroutine init_mpi_with_integer(comm, status)
    integer(c_int), intent(in) :: comm
    integer, intent(out), optional :: status

    call report(c_init_mpi(comm), status)
  end subroutine

  subroutine init_mpi_with_type(comm, status)
    type(MPI_Comm), intent(in) :: comm
    integer, intent(out), optional :: status

    call report(c_init_mpi(comm%MPI_VAL), status)
  end subroutine

  !> Writes this rank's files and the summary now. Collective over the communicator, if ticktree has one.
  subroutine ticktree_finalize(status)
    integer, intent(out), optional :: status

    call report(c_finalize(), status)
  end subroutine

  ! These two results are not allocatable, as gfortran keeps the length of such a one in a static variable.

  !> A sentence for a status.
  function ticktree_status_text(status) result(text)
    integer, intent(in) :: status
    character(len=c_text_length(c_status_text(int(status, c_int)))) :: text

    call copy_c_text(c_status_text(int(status, c_int)), text)
  end function

  !> The version of the library in use, as "MAJOR.MINOR.PATCH".
  function ticktree_version() result(text)
    character(len=c_text_length(c_version())) :: text

    call copy_c_text(c_version(), text)
  end function

  subroutine copy_c_text(source, text)
    type(c_ptr), intent(in) :: source
    character(len=*), intent(out) :: text
    character(kind=c_char), pointer :: letters(:)

    call c_f_pointer(source, letters, [len(text)])
    text = transfer(letters, text)
  end subroutine

  pure subroutine report(code, status)
    integer(c_int), value, intent(in) :: code
    integer, intent(out), optional :: status

    if (present(status)) status = code
  end subroutine
end module
