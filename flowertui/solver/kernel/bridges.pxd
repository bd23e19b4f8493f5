cimport cython

from flowertui.solver.kernel.beds cimport State, word
from flowertui.solver.kernel.move_generator cimport MoveGenerator

cdef int EMPTY, HOME, TOKEN
cdef word EVERY_CARD, ONE_SUIT, SEVENS
cdef int[66] RANK
cdef word[66] BIT, COULD_BE, LOWER_IN_SUIT, ONE_OF_RANK, WHOLE_RANK
cdef int[16] _SUITS_IN


cdef class BridgeGenerator(MoveGenerator):
    cdef word pinned
    cdef int[6] ranks

    @cython.locals(card=int, named=int, highest=int, vacancy=int, frees=bint)
    @cython.locals(tops=int, bed=int, rank=int)
    cpdef int expand(self, State state) except -1
    cdef int send_home(self, State state, int card, int source) except -1
    @cython.locals(bed=int, bridge=int)
    cdef int build(self, State state, int card, int source, int target, bint frees) except -1
    @cython.locals(before=word, waiting=word, rank=int)
    cdef int send_safe_home(self, State state) except -1
    @cython.locals(places=int, uncovered=int)
    cdef int send_rank_home(self, State state, int rank, int suits, word pool) except -1
