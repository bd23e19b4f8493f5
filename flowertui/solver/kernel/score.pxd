cimport cython

from flowertui.solver.kernel.beds cimport Beds, State, word
from flowertui.solver.kernel.move_generator cimport MoveGenerator

cdef int EMPTY, TOKEN, _KING, _LAST_CELL
cdef word ONE_SUIT, SEVENS
cdef int[66] RANK
cdef word[66] LOWER_IN_SUIT
cdef int[1024] _LOG2
cdef word[16] _BYTES_OF


@cython.final
cdef class Scorer:
    cdef word card, token, over_suit, inversion, gap, rise, king, tall, empty, covering, burying
    cdef word lowest, home, ranks, bouquet, move, novelty, echo, noise
    cdef word random_state, stride, last_home, home_value, last_bouquet, bouquet_value, base_score
    cdef Beds beds
    cdef MoveGenerator generator
    cdef word[::1] values
    cdef int[::1] digs, echoes

    @cython.locals(total=word, named=word, dig=word, shape=word, bed=int)
    @cython.locals(covers=word, here=word, wanted=word)
    cpdef word score(self, State state) except? -1
    cdef word next_random(self) except -1
    @cython.locals(value=word, under=int, least=int)
    cdef word evaluate_bed(self, int bed) except? -1
    cdef int evaluate_home(self, word home) except -1
    cdef int evaluate_bouquet(self, word bouquet) except -1


cdef word _suits(word cards) except -1
cdef word _log2(int count) except -1
