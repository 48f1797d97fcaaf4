public class play_fun {
    public static void play_games(int step, int rival_decision_x, int rival_decision_y) {
        int stones = 0;
        for (int[] row : battle_base.read_ckbd(step / 2))
            for (int value : row) if (value == 1 || value == 2) stones++;
        System.out.println("step " + step + " rival " + rival_decision_x + " " + rival_decision_y + " older " + stones);
        int[][] board = battle_base.read_ckbd(step - 1);
        for (int x = 0; x < battle_base.MAX_M; x++)
            for (int y = 0; y < battle_base.MAX_N; y++)
                if (board[x][y] == 0) {
                    battle_base.save_decision(x, y);
                    return;
                }
    }
}
