! GPTL's functions that take a communicator, for fixed and free form.
! gptlmpi.h says what they mean.

! With 8-byte default integers, arguments and results would be misread.
! Such a build stops here, with an error that names the component.
      type gptlmpi_width
        integer gptlmpi_needs_4_byte_default_integers(1)
      end type
      integer, parameter :: gptlmpi_words(bit_size(0)/32) = 0
      type(gptlmpi_width) gptlmpi_width_checked
      parameter (gptlmpi_width_checked = gptlmpi_width(gptlmpi_words))

      integer, external :: gptlpr_summary
      integer, external :: gptlpr_summary_file
      integer, external :: gptlbarrier
