      subroutine by_fixed_form_include()
      implicit none
      include 'gptl.inc'
      include 'gptlmpi.inc'
      if (gptlstart('fixed') .ne. 0) error stop 'start'
      if (gptlstart('solve') .ne. 0) error stop 'start'
      if (gptlstop('solve') .ne. 0) error stop 'stop'
      if (gptlstop('fixed') .ne. 0) error stop 'stop'
C     MPI is not running.
      if (gptlpr_summary(0) .ne. -1) error stop 'pr_summary'
      if (gptlbarrier(0, 'wait') .ne. -1) error stop 'barrier'
      end
