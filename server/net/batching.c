#include "server/net/batching.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

enum { QUEUE_MAX = 64, ENET_READS_PER_SERVICE = 256 };

typedef struct Datagram {
    struct sockaddr_in address;
    struct iovec span;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct in_pktinfo))];
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
} Datagram;

typedef struct DatagramQueue {
    int count, taken;
    struct mmsghdr headers[QUEUE_MAX];
    Datagram datagrams[QUEUE_MAX];
} DatagramQueue;

/* Global, as ENet passes these functions no context. */
static DatagramQueue incoming, outgoing;
static int reads_in_a_row;
static bool was_called;
static SourceChooser choose_source; /* NULL to leave that to the kernel */
static void *chooser_context;

static void prepare_header(DatagramQueue *queue, int index, size_t size)
{
    Datagram *datagram = &queue->datagrams[index];

    datagram->span = (struct iovec){datagram->bytes, size};
    queue->headers[index].msg_hdr = (struct msghdr){
        .msg_name = &datagram->address,
        .msg_namelen = sizeof datagram->address,
        .msg_iov = &datagram->span,
        .msg_iovlen = 1,
        .msg_control = datagram->control,
        .msg_controllen = choose_source != NULL ? sizeof datagram->control : 0,
    };
}

bool batching_choose_sources(ENetSocket socket, SourceChooser choose, void *context)
{
    if (!was_called || setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) != 0) {
        return false;
    }
    choose_source = choose;
    chooser_context = context;
    return true;
}

uint32_t batching_dialled_ip(void)
{
    const struct cmsghdr *control =
        incoming.taken > 0 ? CMSG_FIRSTHDR(&incoming.headers[incoming.taken - 1].msg_hdr) : NULL;
    struct in_pktinfo info = {0};

    if (control != NULL && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
        memcpy(&info, CMSG_DATA(control), sizeof info);
    }
    return info.ipi_spec_dst.s_addr; /* for a broadcast, the interface's own address */
}

static void set_source(Datagram *datagram, uint32_t ip)
{
    struct in_pktinfo info = {.ipi_spec_dst.s_addr = ip};
    struct cmsghdr control = {
        .cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};

    memcpy(datagram->control, &control, sizeof control);
    memcpy(datagram->control + CMSG_LEN(0), &info, sizeof info);
}

static void refill(ENetSocket socket)
{
    for (int i = 0; i < QUEUE_MAX; i++) {
        prepare_header(&incoming, i, sizeof incoming.datagrams[i].bytes);
    }
    was_called = true;
    int count = recvmmsg(socket, incoming.headers, QUEUE_MAX, MSG_DONTWAIT, NULL);
    incoming.count = count > 0 ? count : 0;
    incoming.taken = 0;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *buffers, size_t count)
{
    if (incoming.taken == incoming.count) {
        refill(socket);
    }
    /* A failure ends enet_host_service() here, before it walks every peer for a second time. */
    if (incoming.count == 0 || ++reads_in_a_row == ENET_READS_PER_SERVICE) {
        reads_in_a_row = 0;
        return -1;
    }
    const struct mmsghdr *header = &incoming.headers[incoming.taken];
    const Datagram *datagram = &incoming.datagrams[incoming.taken++];

    if ((header->msg_hdr.msg_flags & MSG_TRUNC) || count != 1 ||
        header->msg_len > buffers->dataLength) {
        return -1;
    }
    *from = (ENetAddress){datagram->address.sin_addr.s_addr, ntohs(datagram->address.sin_port)};
    memcpy(buffers->data, datagram->bytes, header->msg_len);
    return (int)header->msg_len;
}

Bytes batching_peek(int ahead)
{
    int index = incoming.taken + ahead;

    return index < incoming.count
               ? (Bytes){incoming.datagrams[index].bytes, incoming.headers[index].msg_len}
               : (Bytes){0};
}

BatchingState batching_probe(void)
{
    ENetHost *unbound = enet_host_create(NULL, 1, 1, 0, 0);

    if (unbound != NULL) {
        (void)enet_host_service(unbound, NULL, 0);
        enet_host_destroy(unbound);
    }
    return was_called ? BATCHING_ACTIVE : BATCHING_IGNORED;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *buffers,
                     size_t count)
{
    Datagram *datagram = &outgoing.datagrams[outgoing.count];
    size_t size = 0;

    for (const ENetBuffer *part = buffers; part < buffers + count; part++) {
        if (part->dataLength > sizeof datagram->bytes - size) {
            return -1;
        }
        memcpy(datagram->bytes + size, part->data, part->dataLength);
        size += part->dataLength;
    }
    datagram->address = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(to->port), .sin_addr.s_addr = to->host};
    if (choose_source != NULL) {
        set_source(datagram, choose_source(chooser_context, to));
    }
    prepare_header(&outgoing, outgoing.count++, size);
    if (outgoing.count == QUEUE_MAX) {
        batching_flush(socket);
    }
    return (int)size;
}

void batching_flush(ENetSocket socket)
{
    for (int next = 0; next < outgoing.count;) {
        int sent = sendmmsg(socket, outgoing.headers + next, (unsigned)(outgoing.count - next),
                            MSG_DONTWAIT);
        next += sent > 0 ? sent : 1; /* one that the kernel refuses is lost, like any datagram */
    }
    outgoing.count = 0;
}
