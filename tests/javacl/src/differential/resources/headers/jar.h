#define FROM_JAR 16
