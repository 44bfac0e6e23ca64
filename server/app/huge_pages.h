/* huge_pages.h: a busy server touches thousands of pages a tick, and waits on the TLB for each. */
#pragma once

/* Asks for the heap that this many players need in huge pages. Call it before rooms are made. */
void huge_pages_reserve(int max_clients);
