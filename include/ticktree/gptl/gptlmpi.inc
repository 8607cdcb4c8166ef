! GPTL's functions that take a communicator, for fixed and free form.
! gptlmpi.h says what they mean.

      integer, external :: gptlpr_summary
      integer, external :: gptlpr_summary_file
      integer, external :: gptlbarrier
