cimport cython

from flowertui.solver.kernel.beds cimport State, word
from flowertui.solver.kernel.deadlocks cimport DeadlockBound
from flowertui.solver.kernel.move_generator cimport MoveGenerator
from flowertui.solver.kernel.scans cimport Beam, Queue
from flowertui.solver.kernel.store cimport Store

cdef int ROOT, _LARGEST_ESTIMATE, _WORK_PER_STATE, _ESTIMATE_WEIGHT
cdef word EVERY_CARD


@cython.final
cdef class AStar:
    cdef MoveGenerator generator
    cdef Store store
    cdef DeadlockBound deadlocks
    cdef Queue queue
    cdef State state
    cdef unsigned char[::1] estimates
    cdef public int bound
    cdef readonly int floor
    cdef readonly word win

    cpdef bint is_done(self) except -1
    @cython.locals(number=int, total=int, goal=word, full=word, most=word, parent=word)
    cpdef run(self, int quota, word states_left)
    @cython.locals(room=int, least=int, estimate=int, index=word)
    cdef int reach(self, State step, word parent, int total) except -1
    cdef bint is_outdone(self, State state) except -1
    @cython.locals(total=word)
    cdef int enqueue(self, word index, int estimate) except -1


cdef class BoundedBeam(Beam):
    cdef DeadlockBound deadlocks
    cdef unsigned char[::1] estimates

    @cython.locals(least=int, room=int, estimate=int)
    cdef int offer(self, word index, State state, word penalty) except -1
