cimport cython

from flowertui.solver.kernel.beds cimport State, word
from flowertui.solver.kernel.move_generator cimport MoveGenerator
from flowertui.solver.kernel.score cimport Scorer
from flowertui.solver.kernel.store cimport Store

cdef word EVERY_CARD, _LAST_INDEX, _LARGEST_SCORE, _LAYER, _LAST_LAYER, _ON_THE_LINE


@cython.final
cdef class Queue:
    cdef word[::1] entries
    cdef word count, peak_count

    cdef word entry(self, word priority, word index) except? -1
    cpdef push(self, word priority, word index)
    @cython.locals(hole=word, child=word)
    cpdef word pop(self) except -1
    cdef int sift_up(self, word hole, word entry) except -1
    @cython.locals(hole=word)
    cdef int push_sorted(self, word priority, word index, word floor) except -1
    cdef word pop_last(self) except -1


cdef class Scan:
    cdef MoveGenerator generator
    cdef Store store
    cdef Scorer scorer
    cdef Queue queue
    cdef State state
    cdef unsigned char[::1] seen
    cdef readonly word visited, win, best
    cdef word oldest, best_score

    cpdef add_start(self, word index)
    @cython.locals(step=State, number=int)
    cpdef run(self, int quota, word states_left)
    cdef int visit(self, word index, State state) except -1
    cdef word score(self, word index, State state) except? -1
    cdef int grow_seen(self) except -1
    cdef word oldest_open(self) except -1
    cdef word dequeue(self) except -1
    cdef int enqueue(self, word index, State state) except -1


cdef class BestFirst(Scan):
    cdef int enqueue(self, word index, State state) except -1


cdef class DepthFirst(Scan):
    cdef word floor

    cdef word dequeue(self) except -1
    cdef int enqueue(self, word index, State state) except -1


cdef class RandomDepthFirst(DepthFirst):
    cdef int enqueue(self, word index, State state) except -1


cdef class Beam(Scan):
    cdef word width, bound, layer, taken

    cpdef add_start(self, word index)
    cpdef bint is_done(self) except -1
    @cython.locals(step=State, number=int, is_crowded_out=bint)
    cpdef run(self, int quota, word states_left)
    cdef int enqueue(self, word index, State state) except -1
    @cython.locals(score=word)
    cdef int offer(self, word index, State state, word penalty) except -1
