cimport cython

from flowertui.solver.kernel.beds cimport State, word
from flowertui.solver.kernel.move_generator cimport Game
from flowertui.solver.kernel.score cimport Scorer
from flowertui.solver.kernel.store cimport Store

cdef word EVERY_CARD, _LAST_INDEX, _LARGEST_SCORE, _LAYER, _LAST_LAYER, _ON_THE_LINE


@cython.final
cdef class Queue:
    cdef word[::1] entries
    cdef word count, most

    cdef word entry(self, word priority, word index) except? -1
    cpdef push(self, word priority, word index)
    @cython.locals(hole=word, child=word)
    cpdef word pop(self) except -1
    cdef int rise(self, word hole, word entry) except -1
    @cython.locals(hole=word)
    cdef int stack(self, word priority, word index, word floor) except -1
    cdef word unstack(self) except -1


cdef class Scan:
    cdef Game game
    cdef Store store
    cdef Scorer scorer
    cdef Queue queue
    cdef State state
    cdef unsigned char[::1] seen
    cdef readonly word visited, win, best
    cdef word oldest, best_merit

    cpdef offer(self, word index)
    @cython.locals(step=State, number=int)
    cpdef run(self, int quota, word room)
    cdef int visit(self, word index, State state) except -1
    cdef word judge(self, word index, State state) except? -1
    cdef int catch_up(self) except -1
    cdef word oldest_open(self) except -1
    cdef word take(self) except -1
    cdef int keep(self, word index, State state) except -1


cdef class BestFirst(Scan):
    cdef int keep(self, word index, State state) except -1


cdef class DepthFirst(Scan):
    cdef word floor

    cdef word take(self) except -1
    cdef int keep(self, word index, State state) except -1


cdef class RandomDepthFirst(DepthFirst):
    cdef int keep(self, word index, State state) except -1


cdef class Beam(Scan):
    cdef word width, bound, layer, taken

    cpdef offer(self, word index)
    cpdef bint is_done(self) except -1
    @cython.locals(step=State, number=int, is_crowded_out=bint)
    cpdef run(self, int quota, word room)
    cdef int keep(self, word index, State state) except -1
