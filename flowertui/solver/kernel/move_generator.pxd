cimport cython

from flowertui.solver.kernel.beds cimport Beds, State, word

cdef word EVERY_CARD, ONE_SUIT, _EVERY_OTHER_RANK


cdef class MoveGenerator:
    cdef readonly Beds beds
    cdef readonly bint has_tokens
    cdef readonly list steps
    cdef public list trace
    cdef int count, black_partners, red_partners
    cdef State initial
    cdef word last_home, last_safe

    cpdef State root(self)
    cpdef int expand(self, State state) except -1
    cdef int send_safe_home(self, State state) except -1
    @cython.locals(step=State)
    cdef State step(self, State state, int cost, int card, int source, int target)
    @cython.locals(named=word, bed=int)
    cdef word pool(self, State state) except -1
    cpdef word safe_cards(self, word home) except -1
    @cython.locals(above=word)
    cdef word higher(self, word cards) except -1
    cdef word tally(self, word cards) except -1
    cdef word size(self, word tally) except -1


cdef word _with_partners(word cards, int suits) except -1
