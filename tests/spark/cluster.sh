# Part of scripts/test-release: runs the Spark job on two executor JVMs of two cores each, on loopback.
# shellcheck shell=bash disable=SC2154
need_test_jdks

spark_job() {
    local job=$scratch/job home=$scratch/spark
    cp -R "$root/tests/spark" "$job" &&
        maven --file "$job" package dependency:copy-dependencies -DincludeScope=provided -DoutputDirectory="$home/jars" &&
        touch "$home/RELEASE" &&
        env JAVA_HOME="$JDK17_HOME" SPARK_HOME="$home" SPARK_SCALA_VERSION=2.12 \
            SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 XDG_CACHE_HOME="$scratch/cache" \
            timeout 300 "$JDK17_HOME/bin/java" -cp "$home/jars/*" \
            --add-opens=java.base/{sun.nio.ch,java.nio,java.lang.invoke,java.util}=ALL-UNNAMED \
            org.apache.spark.deploy.SparkSubmit --master 'local-cluster[2,2,1024]' \
            --conf spark.ui.enabled=false --conf spark.local.dir="$scratch" \
            --conf spark.cores.max=4 --conf spark.scheduler.minRegisteredResourcesRatio=1 \
            --conf spark.scheduler.maxRegisteredResourcesWaitingTime=120s --conf spark.task.maxFailures=1 \
            --class org.ferrocl.examples.spark.CollatzJob "$job/target/spark-job.jar"
}

expect "Spark: one context for each executor" "^1200000 results are right: 16 partitions, 2 executors, 2 contexts" spark_job
