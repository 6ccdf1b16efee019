import java.util.Scanner;

public class Scanners {
    static int ask(String question) {
        System.out.println(question);
        return new Scanner(System.in).nextInt();
    }

    public static void main(String[] args) {
        int wins = 0, games = 0, n;
        while ((n = ask("Enter the number of sticks")) > 0) {
            System.out.println("--- Game " + ++games + " ---");
            while (n > 0) {
                System.out.println("Sticks: " + "| ".repeat(n).trim());
                int t = ask("Pick up to 3 sticks");
                while (t < 1 || t > Math.min(3, n)) t = ask("Invalid! Try again.");
                n -= t;
                if (n == 0) {
                    System.out.println("Sorry, you've lost.");
                    break;
                }
                t = n == 1 ? 1 : n <= 5 ? (n + 1) % 3 + 1 : n % 3 + 1;
                n -= t;
                System.out.println(t + " stick(s) taken by the computer, " + n + " remaining");
                if (n == 0) {
                    System.out.println("The computer loses.");
                    wins++;
                }
            }
            System.out.println("Wins so far: " + wins);
        }
        System.out.printf("Played\tWon\tLost%n%d\t%d\t%d%n", games, wins, games - wins);
    }
}
