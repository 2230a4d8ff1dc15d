/*
 * The benchmark's work in plain C: what it costs with no binding at all.
 *
 *     floor DEVICE-TYPE pageable|pinned    answers requests, as Worker.java does
 *     floor DEVICE-TYPE start              times its own start
 */
#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { QUEUED = 256, PRIMING_RUNS = 3, MOST_PLATFORMS = 16, A = 2, B = 3, C = 7 };

static const char *source =
    "kernel void blend(global uint *out, global const uint *x, global const uint *y, uint a, uint b, float c) {"
    "    size_t i = get_global_id(0);"
    "    out[i] = x[i] * a + y[i] * b + (uint) c;"
    "}";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;
static cl_int status;
static atomic_long notified;

/* The memory of the trial in hand. */
static size_t size;
static cl_mem mem;
static cl_uint *host;

#define CHECK(call) check((call), #call)

static void check(cl_int result, const char *call) {
    if (result != CL_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, result);
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double) time.tv_sec * 1e9 + (double) time.tv_nsec;
}

static cl_mem create_buffer(cl_mem_flags flags) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | flags, size, NULL, &status);
    CHECK(status);
    return buffer;
}

static void enqueue_write(cl_bool blocking, cl_event *event) {
    CHECK(clEnqueueWriteBuffer(queue, mem, blocking, 0, size, host, 0, NULL, event));
}

static void set_arguments(void) {
    cl_uint a = A, b = B;
    cl_float c = C;
    for (cl_uint i = 0; i < 3; i++) CHECK(clSetKernelArg(kernel, i, sizeof mem, &mem));
    CHECK(clSetKernelArg(kernel, 3, sizeof a, &a));
    CHECK(clSetKernelArg(kernel, 4, sizeof b, &b));
    CHECK(clSetKernelArg(kernel, 5, sizeof c, &c));
}

static void launch(void) {
    size_t items = size / sizeof *host;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

static void finish(void) { CHECK(clFinish(queue)); }

static void write_buffer(void) { enqueue_write(CL_TRUE, NULL); }

static void read_buffer(void) { CHECK(clEnqueueReadBuffer(queue, mem, CL_TRUE, 0, size, host, 0, NULL, NULL)); }

static void queue_write(void) { enqueue_write(CL_FALSE, NULL); }

static void round_trip(void) {
    write_buffer();
    read_buffer();
}

static void arguments_and_launch(void) {
    set_arguments();
    launch();
}

static void job(void) {
    queue_write();
    arguments_and_launch();
    read_buffer();
}

static void *map(cl_mem buffer, cl_map_flags flags) {
    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, size, 0, NULL, NULL, &status);
    CHECK(status);
    return mapped;
}

static void map_and_unmap(void) { CHECK(clEnqueueUnmapMemObject(queue, mem, map(mem, CL_MAP_READ), 0, NULL, NULL)); }

static void write_and_await(void) {
    cl_event event;
    enqueue_write(CL_FALSE, &event);
    CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
}

static void CL_CALLBACK count(cl_event event, cl_int state, void *data) {
    (void) event, (void) state, (void) data;
    notified++;
}

static long callbacks_due;

static void write_and_notify(void) {
    cl_event event;
    callbacks_due++;
    enqueue_write(CL_FALSE, &event);
    CHECK(clSetEventCallback(event, CL_COMPLETE, count, NULL));
    CHECK(clReleaseEvent(event));
}

static void await_callbacks(void) {
    finish();
    while (notified < callbacks_due) sched_yield();
}

static void create_and_release_buffer(void) { CHECK(clReleaseMemObject(create_buffer(0))); }

static void create_and_release_kernel(void) { CHECK(clReleaseKernel(clCreateKernel(program, "blend", NULL))); }

static void query(void) {
    cl_uint units;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
}

/* One run does `operation` that many times, and then `wait`. */
static const struct work {
    const char *name;
    void (*operation)(void);
    int times;
    void (*wait)(void);
} works[] = {
    {"WRITE", write_buffer, 1, NULL},
    {"READ", read_buffer, 1, NULL},
    {"ROUND_TRIP", round_trip, 1, NULL},
    {"JOB", job, 1, NULL},
    {"QUEUED_WRITE", queue_write, QUEUED, finish},
    {"LAUNCH", launch, QUEUED, finish},
    {"ARGUMENTS", arguments_and_launch, QUEUED, finish},
    {"LAUNCH_AND_WAIT", launch, 1, finish},
    {"MAP", map_and_unmap, 1, NULL},
    {"EVENT", write_and_await, 1, NULL},
    {"CALLBACK", write_and_notify, 1, await_callbacks},
    {"QUEUED_CALLBACK", write_and_notify, QUEUED, await_callbacks},
    {"CREATE_BUFFER", create_and_release_buffer, 1, NULL},
    {"CREATE_KERNEL", create_and_release_kernel, 1, NULL},
    {"QUERY", query, 1, NULL},
};

static void run(const struct work *work, long runs) {
    while (runs-- > 0) {
        for (int i = 0; i < work->times; i++) work->operation();
        if (work->wait) work->wait();
    }
}

/* Nanoseconds for one operation. The clock is read ever less often, so that it does not count. */
static double iterate(const struct work *work, int millis) {
    double start = now(), elapsed;
    long runs = 0;
    do {
        long more = 1 + runs / 8;
        run(work, more);
        runs += more;
        elapsed = now() - start;
    } while (elapsed < millis * 1e6);
    return elapsed / (double) runs / work->times;
}

/* Whether this memory goes to the device, through the kernel, and back. */
static bool computes(void) {
    size_t count = size / sizeof *host;
    for (size_t i = 0; i < count; i++) host[i] = (cl_uint) i;
    job();
    bool is_right = true;
    for (size_t i = 0; i < count; i++) is_right &= host[i] == (cl_uint) i * (A + B) + C;
    return is_right;
}

static void trial(const struct work *work, bool pinned, int warm_up, int iterations, int millis) {
    cl_mem page_locked = pinned ? create_buffer(CL_MEM_ALLOC_HOST_PTR) : NULL;
    host = pinned ? map(page_locked, CL_MAP_READ | CL_MAP_WRITE) : malloc(size);
    CHECK(host ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    mem = create_buffer(0);
    memset(host, 1, size);
    write_buffer();
    set_arguments();
    run(work, PRIMING_RUNS);
    iterate(work, warm_up);
    printf("@ 0");
    while (iterations-- > 0) printf(" %f", iterate(work, millis));
    if (!getenv("FERROCL_TEST_DRIVER") && !computes()) {
        fprintf(stderr, "%s of %zu bytes gave a wrong result\n", work->name, size);
        _Exit(1);
    }
    if (pinned) CHECK(clEnqueueUnmapMemObject(queue, page_locked, host, 0, NULL, NULL));
    finish();
    CHECK(clReleaseMemObject(mem));
    if (pinned) CHECK(clReleaseMemObject(page_locked));
    else free(host);
    puts("");
}

static void open_queue(cl_device_type type) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count;
    CHECK(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count));
    status = CL_DEVICE_NOT_FOUND;
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS && status != CL_SUCCESS; i++) {
        status = clGetDeviceIDs(platforms[i], type, 1, &device, NULL);
    }
    CHECK(status);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    CHECK(status);
}

static void serve(bool pinned) {
    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
    kernel = clCreateKernel(program, "blend", &status);
    CHECK(status);
    puts("@ ready");
    char name[32];
    int threads, warm_up, iterations, millis;
    while (fflush(stdout) == 0 && scanf("%31s %zu %d %d %d %d", name, &size, &threads, &warm_up, &iterations, &millis) == 6) {
        const struct work *work = works, *end = works + sizeof works / sizeof *works;
        while (work < end && strcmp(work->name, name) != 0) work++;
        if (work < end && threads == 1) trial(work, pinned, warm_up, iterations, millis);
        else puts("@ unsupported");
    }
}

int main(int argc, char **argv) {
    double start = now();
    if (argc != 3) {
        fputs("Usage: floor DEVICE-TYPE pageable|pinned|start\n", stderr);
        return 2;
    }
    open_queue(strtoul(argv[1], NULL, 10));
    if (strcmp(argv[2], "start") == 0) printf("@ 0 %f\n", now() - start);
    else serve(strcmp(argv[2], "pinned") == 0);
    return 0;
}
