#include "CPP_EEOPTIONS.h"

C     Takes the place of MITgcm's eesupp/src/timers.F: add this folder
C     to genmake2's -mods, and ticktree-mitgcm to LIBS in the options
C     file. The library has the TIMER_* routines. The two procedures
C     here are what it needs from the model.

C     Prints one line on the model's standard unit or its error unit.
      SUBROUTINE TICKTREE_MITGCM_PRINT( line, length, isError, myThid )
     &  BIND(C)
      USE, INTRINSIC :: ISO_C_BINDING, ONLY: C_CHAR, C_INT
      IMPLICIT NONE
#include "SIZE.h"
#include "EEPARAMS.h"
      INTEGER(C_INT), VALUE, INTENT(IN) :: length, isError, myThid
      CHARACTER(KIND=C_CHAR), INTENT(IN) :: line(length)
      CHARACTER(LEN=length) message
      INTEGER ioUnit, thread

      ioUnit = standardMessageUnit
      IF ( isError .NE. 0 ) ioUnit = errorMessageUnit
      message = TRANSFER( line, message )
      thread = myThid
      CALL PRINT_MESSAGE( message, ioUnit, SQUEEZE_RIGHT, thread )
      END

C     Gives the model's own communicator, which in a coupled run is not
C     MPI_COMM_WORLD. Returns 1, or 0 if the model runs without MPI.
      FUNCTION TICKTREE_MITGCM_COMMUNICATOR( comm ) RESULT( found )
     &  BIND(C)
      USE, INTRINSIC :: ISO_C_BINDING, ONLY: C_INT
      IMPLICIT NONE
#include "SIZE.h"
#include "EEPARAMS.h"
#include "EESUPPORT.h"
      INTEGER(C_INT), INTENT(OUT) :: comm
      INTEGER(C_INT) found

      comm = 0
      found = 0
#ifdef ALLOW_USE_MPI
      IF ( usingMPI ) THEN
        comm = MPI_COMM_MODEL
        found = 1
      ENDIF
#endif
      END
