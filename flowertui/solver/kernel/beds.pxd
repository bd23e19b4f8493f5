cimport cython
from libc.stdint cimport int64_t

ctypedef int64_t word

cdef int EMPTY, NOTHING, TOKEN
cdef int[66] RANK
cdef word[66] BIT, LOWER_IN_SUIT


@cython.final
cdef class State:
    cdef readonly word home, bouquet
    cdef readonly int[6] beds
    cdef readonly int cost, card, source, target

    cpdef State copy(self)


@cython.final
cdef class Beds:
    cdef readonly int count, capacity
    cdef list dealt
    cdef dict out_of_rank
    cdef unsigned char[::1] top, height
    cdef int[::1] under, code, shape, dig, above
    cdef word[::1] mask, covers

    cdef int put(self, int bed, int card) except -1
    cdef int put_any(self, int bed, int card) except -1
    @cython.locals(code=word, shape=word)
    cdef int add(self, int under, int card) except -1
    cdef int grow(self) except -1
