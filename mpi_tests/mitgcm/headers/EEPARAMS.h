      CHARACTER(LEN=1), PARAMETER :: SQUEEZE_RIGHT = 'R'
      INTEGER standardMessageUnit, errorMessageUnit, modelRank
      COMMON /OUTPUT/ standardMessageUnit, errorMessageUnit, modelRank
