package org.ferrocl.examples.spark;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Runs a kernel in {@code mapPartitions}, and checks its results against plain Java. */
public final class CollatzJob {
    private static final int NUMBERS = 1_200_000;
    private static final int PARTITIONS = 16;

    private CollatzJob() {}

    public static void main(String[] arguments) {
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("Collatz"))) {
            List<Integer> input = IntStream.rangeClosed(1, NUMBERS).boxed().collect(Collectors.toList());
            JavaRDD<Integer> numbers = spark.parallelize(input, PARTITIONS);

            List<Integer> steps = numbers.mapPartitions(
                            partition -> Collatz.onThisExecutor().steps(partition))
                    .collect();

            if (!steps.equals(input.stream().map(CollatzJob::steps).collect(Collectors.toList()))) {
                throw new IllegalStateException("The kernel's results differ from plain Java's");
            }
            List<Tuple2<String, String>> users = numbers.mapPartitions(partition -> Collections.singleton(
                                    new Tuple2<>(SparkEnv.get().executorId(), Collatz.onThisExecutor().id))
                            .iterator())
                    .collect();
            System.out.printf(
                    "%d results are right: %d partitions, %d executors, %d contexts%n",
                    steps.size(),
                    users.size(),
                    users.stream().map(Tuple2::_1).distinct().count(),
                    new HashSet<>(users).size());
        }
    }

    private static int steps(int start) {
        int count = 0;
        for (long n = start; n > 1; n = n % 2 == 1 ? 3 * n + 1 : n / 2) {
            count++;
        }
        return count;
    }
}
