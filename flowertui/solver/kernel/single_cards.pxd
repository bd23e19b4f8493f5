cimport cython

from flowertui.solver.kernel.beds cimport State, word
from flowertui.solver.kernel.move_generator cimport MoveGenerator

cdef int BOUQUET, EMPTY, HOME, TOKEN
cdef word EVERY_CARD
cdef word[66] BIT, ONE_OF_RANK
cdef int[53] _CARD_BY_REMAINDER


cdef class SingleCardGenerator(MoveGenerator):
    cdef int bouquet_room
    cdef bint take_back
    cdef word[52] takers
    cdef word[6] takes

    @cython.locals(vacancy=word, taken=word, returning=word)
    @cython.locals(has_room=bint, is_idle=bint, is_lone=bint)
    cpdef int expand(self, State state) except -1
    @cython.locals(tops=word, worth=word, top=word)
    cdef word worth_taking_back(self, word home) except -1
    cdef int move_each(self, State state, int cost, word cards, int source, int target) except -1
    @cython.locals(uncovered=word)
    cdef int move(self, State state, int cost, int card, int source, int target) except -1
    @cython.locals(going=word, places=int)
    cdef int send_safe_home(self, State state) except -1
