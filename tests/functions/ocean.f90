module ocean
  implicit none
  private
  public :: step
contains
  subroutine step()
    call advect()
    call inner()
  contains
    subroutine inner()
    end subroutine inner
  end subroutine step

  subroutine advect()
  end subroutine advect
end module ocean

subroutine run_ocean()
  use ocean, only: step
  implicit none
  call step()
end subroutine run_ocean
