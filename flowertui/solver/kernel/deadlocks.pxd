cimport cython

from flowertui.solver.kernel.beds cimport Beds, State, word
from flowertui.solver.kernel.move_generator cimport MoveGenerator

cdef int EMPTY, TOKEN, _CELLS
cdef word _ACES, _GUARDS
cdef word[66] LOWER_IN_SUIT
cdef word[16] ACES_IN_LANES
cdef word[52] IN_LANES


@cython.final
cdef class DeadlockBound:
    cdef MoveGenerator generator
    cdef Beds beds
    cdef word work, in_beds
    cdef word[64] could_be, known
    cdef int[384] tops, failed

    @cython.locals(forced=int, cost=int)
    cpdef int estimate(self, State state, int least, int most) except -1
    @cython.locals(forced=int, cell=int, place=int, bed=int, card=int, rank=int)
    @cython.locals(pool=word, in_beds=word, known=word, could_be=word, suits=word, blocked=word)
    cdef int lay_out(self, State state) except -1
    @cython.locals(ready=word, left=word, place=int, idle=int, cell=int, top=int, dig=int, other=int)
    cdef bint can_clear(self, int row, word in_beds, int lifts) except -1
