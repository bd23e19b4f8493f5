cimport cython

from flowertui.solver.kernel.beds cimport Beds, State, word

cdef int NOTHING, TOKEN, _SLOTS_AT_A_TIME
cdef word _LOW_HALF


@cython.final
cdef class Store:
    cdef Beds beds
    cdef readonly word count, open, capacity
    cdef word last_slot, unmoved
    cdef bint is_improved
    cdef word[::1] homes, bouquets, slots, old_slots
    cdef int[::1] bed_numbers, parents, costs
    cdef unsigned char[::1] closed

    @cython.locals(index=word, cell=word, bed=int)
    cpdef word add(self, State state, word parent) except -1
    cdef word index_of(self, State state) except -2
    cdef int load(self, word index, State state) except -1
    cdef int close(self, word index) except -1
    cdef int reopen(self, word index) except -1
    cpdef list path(self, word index)
    @cython.locals(bed=int, top=int, found=bint, index=word)
    cdef bint is_dominated(self, State state, bint counts_cost) except -1
    @cython.locals(surplus=int)
    cpdef bint matches(self, word index, State state) except -1
    cdef word hash(self, State state) except -1
    @cython.locals(slot=word, entry=word)
    cdef word find(self, State state, word code) except -1
    cdef bint is_crowded(self) except -1
    @cython.locals(first=word, old=word, slot=word, entry=word)
    cdef int move_slots(self) except -1
    cdef int grow(self) except -1
